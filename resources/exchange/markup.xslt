<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <!-- An element as HTML. -->
  <xsl:template match="*" mode="markup">
    <xsl:value-of select="concat('&lt;', name())"/>
    <xsl:for-each select="@*">
      <xsl:value-of select="concat(' ', name(), '=&quot;')"/>
      <xsl:call-template name="escaped"><xsl:with-param name="special" select="'&amp;&lt;&gt;&#160;&quot;'"/></xsl:call-template>
      <xsl:value-of select="'&quot;'"/>
    </xsl:for-each>
    <xsl:value-of select="'&gt;'"/>
    <xsl:if test="(self::pre or self::textarea or self::listing) and starts-with(node()[1][self::text()], '&#10;')"><xsl:value-of select="'&#10;'"/></xsl:if>
    <xsl:if test="not(contains(' area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr ', concat(' ', name(), ' ')))">
      <xsl:apply-templates mode="markup"/>
      <xsl:value-of select="concat('&lt;/', name(), '&gt;')"/>
    </xsl:if>
  </xsl:template>
  <xsl:template match="comment()" mode="markup"><xsl:value-of select="concat('&lt;!--', ., '--&gt;')"/></xsl:template>
  <xsl:template match="text()" mode="markup">
    <xsl:choose>
      <xsl:when test="contains(' iframe noembed noframes noscript plaintext script style xmp ', concat(' ', name(..), ' ')) and not(ancestor::svg)"><xsl:value-of select="."/></xsl:when>
      <xsl:otherwise><xsl:call-template name="escaped"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <!-- The text with its special characters as entities. It is halved, because processors limit the depth of recursion. -->
  <xsl:template name="escaped">
    <xsl:param name="text" select="string()"/>
    <xsl:param name="special" select="'&amp;&lt;&gt;&#160;'"/>
    <xsl:choose>
      <xsl:when test="translate($text, $special, '') = $text"><xsl:value-of select="$text"/></xsl:when>
      <xsl:when test="string-length($text) = 1">
        <xsl:value-of select="concat('&amp;', substring-before(substring-after('&amp;amp;&lt;lt;&gt;gt;&#160;nbsp;&quot;quot;', $text), ';'), ';')"/>
      </xsl:when>
      <xsl:otherwise>
        <xsl:variable name="half" select="floor(string-length($text) div 2)"/>
        <xsl:call-template name="escaped"><xsl:with-param name="text" select="substring($text, 1, $half)"/><xsl:with-param name="special" select="$special"/></xsl:call-template>
        <xsl:call-template name="escaped"><xsl:with-param name="text" select="substring($text, $half + 1)"/><xsl:with-param name="special" select="$special"/></xsl:call-template>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:template>
</xsl:stylesheet>
