<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <!-- The white space that normalize-space() does not know, and a plain space for each. -->
  <xsl:variable name="spaces" select="'%SPACES%'"/>
  <xsl:variable name="blanks" select="'%BLANKS%'"/>
  <xsl:variable name="white" select="concat('&#9;&#10;&#13; ', $spaces)"/>

  <!-- Text as it reads on screen, with a new line at each break or block boundary.
       Its reader is "eye", "screen reader", or "all" to include what is hidden. -->
  <xsl:template match="*" mode="seen">
    <xsl:param name="reader" select="'eye'"/>
    <xsl:variable name="omitted">
      <xsl:if test="$reader != 'all' and (@class or @style or @hidden or @aria-hidden or self::dialog)">
        <xsl:variable name="visibility"><xsl:call-template name="visibility"/></xsl:variable>
        <xsl:variable name="before" select="preceding-sibling::node()[not(self::text()) or translate(., $white, '')][1][self::*]"/>
        <xsl:if test="$visibility = 'hidden' and not($before[%ELLIPSIS%])">
          <xsl:variable name="whole"><xsl:call-template name="whole-text"/></xsl:variable>
          <xsl:if test="not(string($whole))">yes</xsl:if>
        </xsl:if>
        <xsl:if test="$visibility = 'screen reader' and $reader = 'eye'">yes</xsl:if>
        <xsl:if test="@aria-hidden = 'true' and $visibility != 'hidden'"><xsl:call-template name="first-copies"/></xsl:if>
      </xsl:if>
      <xsl:if test="$reader != 'all'"><xsl:call-template name="control"><xsl:with-param name="reader" select="$reader"/></xsl:call-template></xsl:if>
    </xsl:variable>
    <xsl:if test="not(string($omitted))">
      <xsl:call-template name="line-break"/>
      <xsl:apply-templates mode="seen"><xsl:with-param name="reader" select="$reader"/></xsl:apply-templates>
      <xsl:call-template name="line-break"/>
    </xsl:if>
  </xsl:template>
  <xsl:template match="%UNSEEN%" mode="seen"/>
  <xsl:template match="text()" mode="seen">
    <xsl:choose>
      <xsl:when test="contains(., '&#10;') and not(ancestor::*[self::pre or self::textarea or self::listing or self::plaintext or self::xmp])">
        <xsl:value-of select="translate(., '&#10;', ' ')"/>
      </xsl:when>
      <xsl:otherwise><xsl:value-of select="."/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <!-- "yes" for a button that names an action, a permalink, an option that is not chosen, and a folded text's dots or excerpt. -->
  <xsl:template name="control">
    <xsl:param name="reader"/>
    <xsl:if test="$reader = 'eye' and (self::button or @role = 'button' or self::a[%BUTTONCLASS%])">
      <xsl:variable name="caption" select="normalize-space(translate(translate(., $spaces, $blanks), '%CAPITALS%%CAPTIONSIGNS%', '%SMALL%'))"/>
      <xsl:if test="$caption and contains('|%CAPTIONS%|', concat('|', $caption, '|'))">yes</xsl:if>
    </xsl:if>
    <xsl:if test="$reader = 'eye' and self::a[starts-with(@href, '#')][%PERMALINK%]">yes</xsl:if>
    <xsl:if test="self::option[not(@selected)]">
      <xsl:variable name="list" select="ancestor::select[1]"/>
      <xsl:if test="$list[@multiple or .//option/@selected or generate-id(descendant::option[1]) != generate-id(current())]">yes</xsl:if>
    </xsl:if>
    <xsl:for-each select="following-sibling::node()[not(self::text()) or translate(., $white, '')][1][self::*]">
      <xsl:call-template name="whole-text"/>
    </xsl:for-each>
    <xsl:if test="%ELLIPSIS%">
      <xsl:for-each select="preceding-sibling::node()[not(self::text()) or translate(., $white, '')][1][self::*]">
        <xsl:call-template name="whole-text"/>
      </xsl:for-each>
      <xsl:for-each select="following-sibling::node()[not(self::text()) or translate(., $white, '')][1][self::*][@class or @style or @hidden or self::dialog]">
        <xsl:variable name="visibility"><xsl:call-template name="visibility"/></xsl:variable>
        <xsl:if test="$visibility = 'hidden'">yes</xsl:if>
      </xsl:for-each>
    </xsl:if>
  </xsl:template>

  <!-- "yes" for a hidden text whose shortened copy is shown just before it. -->
  <xsl:template name="whole-text">
    <xsl:if test="@class or @style or @hidden or self::dialog">
      <xsl:variable name="short" select="preceding-sibling::node()[not(self::text()) or translate(., $white, '')][1][self::*]"/>
      <xsl:variable name="start" select="translate($short, concat('.&#8230;', $white), '')"/>
      <xsl:variable name="text" select="translate(., concat('.&#8230;', $white), '')"/>
      <xsl:if test="string-length($start) >= %LEASTEXCERPT% and starts-with($text, $start) and $text != $start">
        <xsl:variable name="own"><xsl:call-template name="visibility"/></xsl:variable>
        <xsl:variable name="other"><xsl:for-each select="$short"><xsl:call-template name="visibility"/></xsl:for-each></xsl:variable>
        <xsl:if test="$own = 'hidden' and not(string($other))">yes</xsl:if>
      </xsl:if>
    </xsl:if>
  </xsl:template>

  <xsl:template name="line-break">
    <xsl:if test="self::* and contains('|%BLOCKS%|', concat('|', name(), '|'))"><xsl:value-of select="'&#10;'"/></xsl:if>
  </xsl:template>

  <!-- What the current element's own markup says: "hidden", "screen reader", or nothing if it is shown. -->
  <xsl:template name="visibility">
    <xsl:variable name="style" select="concat(';', translate(@style, concat('%CAPITALS%', $white), '%SMALL%'))"/>
    <xsl:variable name="class" select="concat(' ', normalize-space(translate(@class, '%CAPITALS%', '%SMALL%')), ' ')"/>
    <xsl:choose>
      <xsl:when test="@hidden or self::dialog[not(@open)] or contains('|%UNSEEN%|', concat('|', name(), '|'))">hidden</xsl:when>
      <xsl:when test="@style and (%HIDINGSTYLE%)">hidden</xsl:when>
      <xsl:when test="@style and (%READERSTYLE%)">screen reader</xsl:when>
      <xsl:when test="not(%HIDINGCLASS% or %READERCLASS%) or %SHOWINGCLASS%"/>
      <xsl:when test="%HIDINGCLASS%">hidden</xsl:when>
      <xsl:otherwise>screen reader</xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <!-- "yes" for each shown neighbour whose text the current element only repeats for the eye. -->
  <xsl:template name="first-copies">
    <xsl:variable name="ignored" select="concat($white, '.,')"/>
    <xsl:variable name="text" select="translate(., $ignored, '')"/>
    <xsl:for-each select="preceding-sibling::node()[not(self::text()) or translate(., $white, '')][1] | following-sibling::node()[not(self::text()) or translate(., $white, '')][1]">
      <xsl:if test="self::* and $text and not(@aria-hidden = 'true') and translate(., $ignored, '') = $text">
        <xsl:variable name="visibility"><xsl:call-template name="visibility"/></xsl:variable>
        <xsl:if test="not(string($visibility))">yes</xsl:if>
      </xsl:if>
    </xsl:for-each>
  </xsl:template>

  <!-- The text of these nodes for the eye; where that is blank, for a screen reader. -->
  <xsl:template name="shown">
    <xsl:param name="nodes"/>
    <xsl:param name="reader"/>
    <xsl:variable name="text">
      <xsl:apply-templates select="$nodes" mode="seen"><xsl:with-param name="reader" select="$reader"/></xsl:apply-templates>
    </xsl:variable>
    <xsl:choose>
      <xsl:when test="$reader != 'eye' or translate($text, $white, '')"><xsl:value-of select="$text"/></xsl:when>
      <xsl:otherwise>
        <xsl:apply-templates select="$nodes" mode="seen"><xsl:with-param name="reader" select="'screen reader'"/></xsl:apply-templates>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <!-- The text of the current node, which is read even if it is hidden, a script or the title. -->
  <xsl:template name="spaced">
    <xsl:param name="reader" select="'eye'"/>
    <xsl:if test="self::text() or (.. and count(. | ../@*) = count(../@*))"><xsl:value-of select="."/></xsl:if>
    <xsl:call-template name="line-break"/>
    <xsl:call-template name="shown"><xsl:with-param name="nodes" select="node()"/><xsl:with-param name="reader" select="$reader"/></xsl:call-template>
    <xsl:call-template name="line-break"/>
  </xsl:template>

  <!-- One text of several nodes. A space stands for whatever lay between two of them. -->
  <xsl:template name="joined">
    <xsl:param name="nodes"/>
    <xsl:param name="reader" select="'eye'"/>
    <xsl:for-each select="$nodes">
      <xsl:variable name="at" select="position()"/>
      <xsl:variable name="before" select="$nodes[$at - 1]"/>
      <xsl:variable name="after-element" select="$before[self::* or self::comment()]"/>
      <xsl:choose>
        <xsl:when test="self::* or self::comment() or not(..)">
          <xsl:if test="$after-element and generate-id($before/following-sibling::node()[1]) != generate-id()"><xsl:value-of select="' '"/></xsl:if>
          <xsl:call-template name="spaced"><xsl:with-param name="reader" select="$reader"/></xsl:call-template>
        </xsl:when>
        <xsl:otherwise>
          <xsl:if test="$before and not($after-element)"><xsl:value-of select="' '"/></xsl:if>
          <xsl:value-of select="translate(., '&#10;', ' ')"/>
        </xsl:otherwise>
      </xsl:choose>
    </xsl:for-each>
  </xsl:template>

  <!-- The text without the white space at its ends. -->
  <xsl:template name="trimmed">
    <xsl:param name="text"/>
    <xsl:variable name="first" select="substring(translate($text, $white, ''), 1, 1)"/>
    <xsl:choose>
      <xsl:when test="not($first)"/>
      <xsl:when test="contains($white, substring($text, string-length($text)))">
        <xsl:variable name="step" select="1 + 63 * not(translate(substring($text, string-length($text) - 63), $white, ''))"/>
        <xsl:call-template name="trimmed"><xsl:with-param name="text" select="substring($text, 1, string-length($text) - $step)"/></xsl:call-template>
      </xsl:when>
      <xsl:otherwise><xsl:value-of select="concat($first, substring-after($text, $first))"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <!-- The text up to the last place at which the mark starts. -->
  <xsl:template name="before-last">
    <xsl:param name="text"/>
    <xsl:param name="mark"/>
    <xsl:variable name="head" select="substring-before($text, $mark)"/>
    <xsl:variable name="rest" select="substring($text, string-length($head) + 2)"/>
    <xsl:value-of select="$head"/>
    <xsl:if test="contains($rest, $mark)">
      <xsl:value-of select="substring($mark, 1, 1)"/>
      <xsl:call-template name="before-last"><xsl:with-param name="text" select="$rest"/><xsl:with-param name="mark" select="$mark"/></xsl:call-template>
    </xsl:if>
  </xsl:template>

  <!-- Where the mark first stands between characters that are allowed there; failing that, just past the text's end. -->
  <xsl:template name="place-of-mark">
    <xsl:param name="text"/>
    <xsl:param name="mark"/>
    <xsl:param name="start"/>
    <xsl:param name="before" select="$text"/>
    <xsl:param name="after" select="$text"/>
    <xsl:variable name="rest" select="substring($text, $start)"/>
    <xsl:variable name="at" select="$start + string-length(substring-before($rest, $mark))"/>
    <xsl:choose>
      <xsl:when test="not(contains($rest, $mark))"><xsl:value-of select="string-length($text) + 1"/></xsl:when>
      <xsl:when test="contains($before, substring($text, $at - 1, 1)) and contains($after, substring($text, $at + string-length($mark), 1))"><xsl:value-of select="$at"/></xsl:when>
      <xsl:otherwise>
        <xsl:call-template name="place-of-mark">
          <xsl:with-param name="text" select="$text"/>
          <xsl:with-param name="mark" select="$mark"/>
          <xsl:with-param name="start" select="$at + 1"/>
          <xsl:with-param name="before" select="$before"/>
          <xsl:with-param name="after" select="$after"/>
        </xsl:call-template>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <!-- The first stretch of the text that holds only these characters. -->
  <xsl:template name="stretch">
    <xsl:param name="text"/>
    <xsl:param name="of"/>
    <xsl:variable name="first" select="substring(translate($text, translate($text, $of, ''), ''), 1, 1)"/>
    <xsl:variable name="rest" select="concat($first, substring-after($text, $first))"/>
    <xsl:variable name="stop" select="substring(translate($rest, $of, ''), 1, 1)"/>
    <xsl:choose>
      <xsl:when test="not($first)"/>
      <xsl:when test="$stop"><xsl:value-of select="substring-before($rest, $stop)"/></xsl:when>
      <xsl:otherwise><xsl:value-of select="$rest"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>
</xsl:stylesheet>
