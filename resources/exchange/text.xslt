<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <!-- The white space that normalize-space() does not know, and a plain space for each. -->
  <xsl:variable name="spaces" select="'%SPACES%'"/>
  <xsl:variable name="blanks" select="'%BLANKS%'"/>
  <xsl:variable name="white" select="concat('&#9;&#10;&#13; ', $spaces)"/>

  <!-- Text as it reads on screen, with a new line at each break or block boundary. -->
  <xsl:template match="%BLOCKS%" mode="seen">
    <xsl:value-of select="'&#10;'"/>
    <xsl:apply-templates mode="seen"/>
    <xsl:value-of select="'&#10;'"/>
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

  <!-- The same of the current node, which is read even if it is a script or the title. -->
  <xsl:template name="spaced">
    <xsl:choose>
      <xsl:when test="self::* and contains('|%UNSEEN%|', concat('|', name(), '|'))"><xsl:apply-templates mode="seen"/></xsl:when>
      <xsl:when test="self::text()"><xsl:value-of select="."/></xsl:when>
      <xsl:otherwise><xsl:apply-templates select="." mode="seen"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <!-- One text of several nodes. A space stands for whatever lay between two of them. -->
  <xsl:template name="joined">
    <xsl:param name="nodes"/>
    <xsl:for-each select="$nodes">
      <xsl:variable name="at" select="position()"/>
      <xsl:variable name="before" select="$nodes[$at - 1]"/>
      <xsl:variable name="after-element" select="$before[self::* or self::comment()]"/>
      <xsl:choose>
        <xsl:when test="self::* or self::comment() or not(..)">
          <xsl:if test="$after-element and generate-id($before/following-sibling::node()[1]) != generate-id()"><xsl:value-of select="' '"/></xsl:if>
          <xsl:call-template name="spaced"/>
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
